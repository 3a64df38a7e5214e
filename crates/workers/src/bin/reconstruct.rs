fn main() {
    quietmote_workers::serve::<quietmote_reconstruct::Reconstruct>();
}
