//! The senders: HTTP clients, and a program that drops files in a folder.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use super::ledger::{Ledger, message};

const LINES_IN_A_FILE: u64 = 200;
/// More waiting files than this would only make the final drain long.
const WAITING_FILES: usize = 5;

/// The answer 200 is the acknowledgement. A connection that fails or is refused is followed by another.
pub fn post(ledger: &Ledger, port: u16, stop: &AtomicBool) {
    while !stop.load(Ordering::SeqCst) {
        post_on_one_connection(ledger, port, stop).ok();
        thread::sleep(Duration::from_millis(10));
    }
}

fn post_on_one_connection(ledger: &Ledger, port: u16, stop: &AtomicBool) -> io::Result<()> {
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    // A stopped process neither answers nor hangs up.
    stream.set_read_timeout(Some(Duration::from_secs(1)))?;
    stream.set_write_timeout(Some(Duration::from_secs(1)))?;
    let mut connection = BufReader::new(stream);
    while !stop.load(Ordering::SeqCst) {
        let numbers = ledger.draw(1);
        let body = message(numbers.start);
        let head = format!("POST /contentListener HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}", body.len());
        connection.get_mut().write_all(format!("{head}\r\n\r\n{body}").as_bytes())?;
        let mut lines = connection.by_ref().lines();
        if !lines.next().transpose()?.is_some_and(|status| status.starts_with("HTTP/1.1 200")) {
            return Ok(());
        }
        ledger.acknowledge(numbers, &ledger.requests);
        while lines.next().transpose()?.is_some_and(|header| !header.is_empty()) {}
    }
    Ok(())
}

/// A file counts as acknowledged once it is durable in the input folder, since only Millrace removes it from there.
pub fn feed(ledger: &Ledger, root: &Path, stop: &AtomicBool) -> io::Result<()> {
    let (draft, input) = (root.join("draft"), root.join("in"));
    while !stop.load(Ordering::SeqCst) {
        if fs::read_dir(&input)?.count() >= WAITING_FILES {
            thread::sleep(Duration::from_millis(2));
            continue;
        }
        let (numbers, mut file) = (ledger.draw(LINES_IN_A_FILE), File::create(&draft)?);
        file.write_all(numbers.clone().map(|number| message(number) + "\n").collect::<String>().as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, input.join(numbers.start.to_string()))?;
        File::open(&input)?.sync_all()?;
        ledger.acknowledge(numbers, &ledger.files);
    }
    Ok(())
}
