//! Sends the bodies that are most asked for from files in memory, which spares Linux copying each one.
//!
//! hyper has no body that is a file, so the socket knows such a body by its address. Whatever is
//! filed is also kept alive, and so nothing else can have that address.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, IoSlice, Write},
    ops::RangeInclusive,
    os::fd::{AsFd, BorrowedFd},
    pin::Pin,
    sync::{
        Arc, Weak,
        atomic::{AtomicUsize, Ordering},
    },
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use parking_lot::{Mutex, RwLock};
use rustix::{fs::MemfdFlags, net::SendFlags};
use tokio::{
    io::{AsyncRead, AsyncWrite, Interest, ReadBuf},
    net::TcpStream,
};

/// Less is copied sooner than it is sent in two calls, and more would be held twice for too little.
const WORTH_FILING: RangeInclusive<usize> = 16 * 1024..=512 * 1024;
const SENDS_BEFORE_FILING: usize = 64;
const MOST_FILES: usize = 16;

/// The oldest makes room for the next.
static FILED: RwLock<VecDeque<Arc<Filed>>> = RwLock::new(VecDeque::new());

struct Filed {
    body: Bytes,
    file: File,
}

impl Filed {
    fn of(body: &Bytes) -> io::Result<Self> {
        let mut file = File::from(rustix::fs::memfd_create(c"page", MemfdFlags::CLOEXEC)?);
        file.write_all(body)?;
        Ok(Self { body: body.clone(), file })
    }

    /// The file that has this part of a body, and where.
    fn holding(part: &[u8]) -> Option<(Arc<Self>, u64)> {
        if !WORTH_FILING.contains(&part.len()) {
            return None;
        }
        FILED.read().iter().find_map(|filed| {
            let offset = part.as_ptr().addr().checked_sub(filed.body.as_ptr().addr())?;
            (offset + part.len() <= filed.body.len()).then(|| (filed.clone(), offset as u64))
        })
    }
}

/// How often one body is sent. Its file, if it earns one, is closed with this.
#[derive(Default)]
pub struct Demand {
    sends: AtomicUsize,
    filed: Mutex<Weak<Filed>>,
}

impl Demand {
    pub fn note_send(&self, body: &Bytes) {
        let sends = || self.sends.fetch_add(1, Ordering::Relaxed) + 1;
        if !WORTH_FILING.contains(&body.len()) || !sends().is_multiple_of(SENDS_BEFORE_FILING) {
            return;
        }
        let mut own = self.filed.lock();
        // Without a file it is copied, as any other body is.
        if own.strong_count() == 0
            && let Ok(filed) = Filed::of(body).map(Arc::new)
        {
            *own = Arc::downgrade(&filed);
            let mut all = FILED.write();
            all.push_front(filed);
            all.truncate(MOST_FILES);
        }
    }
}

impl Drop for Demand {
    fn drop(&mut self) {
        if let Some(own) = self.filed.get_mut().upgrade() {
            FILED.write().retain(|filed| !Arc::ptr_eq(filed, &own));
        }
    }
}

/// A connection that sends what is filed from its file.
pub struct Outlet(TcpStream);

impl From<TcpStream> for Outlet {
    fn from(stream: TcpStream) -> Self {
        Self(stream)
    }
}

impl AsFd for Outlet {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl Outlet {
    fn poll_send(
        &self,
        context: &mut Context<'_>,
        mut send: impl FnMut() -> rustix::io::Result<usize>,
    ) -> Poll<io::Result<usize>> {
        loop {
            ready!(self.0.poll_write_ready(context))?;
            match self.0.try_io(Interest::WRITABLE, || Ok(send()?)) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                sent => return Poll::Ready(sent),
            }
        }
    }
}

impl AsyncWrite for Outlet {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let [part, ..] = parts
            && let Some((filed, mut offset)) = Filed::holding(part)
        {
            let send = || rustix::fs::sendfile(&self.0, &filed.file, Some(&mut offset), part.len());
            return self.poll_send(context, send);
        }
        if let [head, body, ..] = parts
            && !head.is_empty()
            && Filed::holding(body).is_some()
        {
            // So that the head goes in one packet with the body.
            let flags = SendFlags::MORE | SendFlags::NOSIGNAL;
            return self.poll_send(context, || rustix::net::send(&self.0, head, flags));
        }
        Pin::new(&mut self.0).poll_write_vectored(context, parts)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(context)
    }
}

impl AsyncRead for Outlet {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::FileExt;

    use bytes::Buf;
    use socket2::SockRef;
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::TcpListener,
    };

    use super::*;

    /// They share the process's files.
    static ONE_AT_A_TIME: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

    fn sent(times: usize) -> (Bytes, Demand) {
        let body = Bytes::from_iter((0..100_000_u32).flat_map(u32::to_le_bytes));
        let demand = Demand::default();
        (0..times).for_each(|_| demand.note_send(&body));
        (body, demand)
    }

    #[tokio::test]
    async fn a_filed_body_arrives_whole_from_its_file_through_a_narrow_socket() {
        let _alone = ONE_AT_A_TIME.lock().await;
        let (body, _demand) = sent(SENDS_BEFORE_FILING);
        // Only so that the file's bytes can be told from the body's.
        Filed::holding(&body).unwrap().0.file.write_all_at(b"file", 200_000).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let mut outlet = Outlet::from(listener.accept().await.unwrap().0);
        SockRef::from(&outlet).set_send_buffer_size(32 * 1024).unwrap();
        let mut response = Buf::chain(&b"head"[..], body.clone()).chain(&b"next"[..]);
        let mut received = Vec::new();

        let send = async move { outlet.write_all_buf(&mut response).await };
        tokio::try_join!(send, client.read_to_end(&mut received)).unwrap();

        let expected = [b"head", &body[..200_000], b"file", &body[200_004..], b"next"].concat();
        assert!(received == expected);
    }

    #[tokio::test]
    async fn only_what_is_in_demand_has_a_file_and_the_oldest_makes_room() {
        let _alone = ONE_AT_A_TIME.lock().await;
        let is_filed = |body: &Bytes| Filed::holding(body).is_some();
        let (body, demand) = sent(SENDS_BEFORE_FILING - 1);
        assert!(!is_filed(&body));
        demand.note_send(&body);
        assert!(is_filed(&body) && !is_filed(&Bytes::copy_from_slice(&body)));

        let others = Vec::from_iter((0..MOST_FILES).map(|_| sent(SENDS_BEFORE_FILING)));
        assert!(!is_filed(&body) && others.iter().all(|(other, _)| is_filed(other)));
        (0..SENDS_BEFORE_FILING).for_each(|_| demand.note_send(&body));
        assert!(is_filed(&body));

        drop((demand, others));
        assert!(FILED.read().is_empty());
    }
}
