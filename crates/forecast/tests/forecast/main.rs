mod arima;
mod grey;
mod guard;
mod harness;
mod peers;
