FROM rust:1.96-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --release --locked && install -d -m 700 /empty

FROM debian:bookworm-slim
COPY --from=build /source/target/release/emberwake /usr/local/bin/
COPY --from=build --chown=10001:10001 /empty /data
USER 10001:10001
WORKDIR /data
VOLUME /data
# Publish 8787 only to 127.0.0.1: it is the dashboard.
ENV EMBERWAKE_DATA=/data EMBERWAKE_LISTEN=0.0.0.0:8787 EMBERWAKE_VISITOR_LISTEN=0.0.0.0:8790
EXPOSE 8790
ENTRYPOINT ["emberwake"]
CMD ["serve"]
