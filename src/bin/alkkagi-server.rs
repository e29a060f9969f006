fn main() -> std::process::ExitCode {
    alkkagi_server::main(alkkagi::words_for_pages)
}
