/// As in the command line.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::io::Result<()> {
    println!("{}", quietmote_bench_models::fit(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}
