//! The `treadlock` command.

fn main() -> std::process::ExitCode {
    treadlock::commands::main()
}
