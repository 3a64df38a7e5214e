fn main() -> std::io::Result<()> {
    println!("{}", quietmote_bench_gp::train(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}
