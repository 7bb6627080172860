fn main() {
    // `include_dir!` alone would miss a newly added file.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=saves");
}
