fn main() -> std::process::ExitCode {
    emberwake::cli::run()
}
