fn main() -> std::process::ExitCode {
    sandtable::run_command_line()
}
