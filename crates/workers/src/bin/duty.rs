fn main() {
    quietmote_workers::serve::<quietmote_duty::Duty>();
}
