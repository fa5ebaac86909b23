//! The `outflank` program.

fn main() -> std::process::ExitCode {
    outflank::main(std::env::args_os()).into()
}
