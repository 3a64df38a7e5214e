fn main() {
    quietmote_workers::serve::<quietmote_mobile::Mobile>();
}
