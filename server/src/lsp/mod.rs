pub fn serve() -> std::process::ExitCode {
    todo!()
}
