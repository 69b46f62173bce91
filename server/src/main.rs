fn main() -> std::process::ExitCode {
    shaderlens::run()
}
