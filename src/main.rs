fn main() -> std::process::ExitCode {
    visavis_app::run(|_| Err(visavis_app::AppError::Window("not built".to_owned())))
}
