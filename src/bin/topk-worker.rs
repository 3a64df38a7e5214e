fn main() {
    quietmote_web::topk::worker::serve();
}
