fn main() {
    sandtable::run_benchmarks();
}
