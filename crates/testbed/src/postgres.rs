//! A PostgreSQL that no other test shares, so that it can be crashed.

use std::{io::Write, process::Child};

use crate::{Database, next_line, scratch, throwaway_server};

pub struct OwnPostgres(Child);

impl OwnPostgres {
    pub fn start() -> (Self, Database) {
        let (url, script) = throwaway_server("postgres");
        (Self(script), Database { url, folder: scratch() })
    }

    pub fn crash(&mut self) {
        self.order("crash");
    }

    pub fn start_again(&mut self) {
        self.order("start");
    }

    fn order(&mut self, order: &str) {
        let input = self.0.stdin.as_mut().expect("the script's input is open");
        writeln!(input, "{order}").expect("the script is running");
        assert_eq!(next_line(&mut self.0).as_deref(), Some(order));
    }
}

impl Drop for OwnPostgres {
    fn drop(&mut self) {
        // That closes its input first, which is what stops it.
        _ = self.0.wait();
    }
}
