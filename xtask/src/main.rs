//! The program of both `xtask` and `xtask-launcher`.

fn main() -> std::process::ExitCode {
    xtask::run_task()
}
