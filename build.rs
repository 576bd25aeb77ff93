fn main() {
    celwright_glsl::Compiler::new().unwrap();
}
