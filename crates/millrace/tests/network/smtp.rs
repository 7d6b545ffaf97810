//! An SMTP server that keeps what it is sent.

use std::{
    io::{self, BufRead, BufReader},
    net::{TcpListener, TcpStream},
    sync::mpsc::{self, Receiver, Sender},
};

use mailin::{Action, Handler, Response, SessionBuilder, response};

#[derive(Debug, Default)]
pub struct Mail {
    pub recipients: Vec<String>,
    pub bytes: Vec<u8>,
}

impl Mail {
    pub fn parsed(&self) -> mail_parser::Message<'_> {
        mail_parser::MessageParser::new().parse(&self.bytes).unwrap()
    }
}

pub struct Server {
    pub port: u16,
    inbox: Receiver<Mail>,
}

impl Server {
    /// It refuses recipients at `refused.test`.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, (outbox, inbox)) = (listener.local_addr().unwrap().port(), mpsc::channel());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let keeper = Keeper { mail: Mail::default(), outbox: outbox.clone() };
                std::thread::spawn(move || converse(&stream, keeper));
            }
        });
        Self { port, inbox }
    }

    /// Exactly `N` must have come.
    pub fn messages<const N: usize>(&self) -> [Mail; N] {
        self.inbox.try_iter().collect::<Vec<_>>().try_into().unwrap()
    }
}

fn converse(mut stream: &TcpStream, keeper: Keeper) -> io::Result<()> {
    let mut session = SessionBuilder::new("localhost").build(stream.peer_addr()?.ip(), keeper);
    session.greeting().write_to(&mut stream)?;
    for line in BufReader::new(stream).split(b'\n') {
        let answer = session.process(&[&line?[..], b"\n"].concat());
        if answer.action != Action::NoReply {
            answer.write_to(&mut stream)?;
        }
    }
    Ok(())
}

struct Keeper {
    mail: Mail,
    outbox: Sender<Mail>,
}

impl Handler for Keeper {
    fn rcpt(&mut self, to: &str) -> Response {
        self.mail.recipients.push(to.to_owned());
        if to.ends_with("@refused.test") { response::NO_MAILBOX } else { response::OK }
    }

    fn data(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.mail.bytes.extend(bytes);
        Ok(())
    }

    fn data_end(&mut self) -> Response {
        self.outbox.send(std::mem::take(&mut self.mail)).unwrap();
        response::OK
    }
}
