fn main() -> std::process::ExitCode {
    alkkagi_lab::main()
}
