fn main() -> std::process::ExitCode {
    abgram::cli::main()
}
