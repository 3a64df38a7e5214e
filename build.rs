fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Splitting the page into bundles needs the linker's relocations.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-bin=page=--emit-relocs");
    }
}
