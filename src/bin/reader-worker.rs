fn main() {
    quietmote_web::reader::worker::serve();
}
