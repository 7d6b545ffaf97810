//! An HTTP server that records its requests, and a client that sends exactly the bytes that it is given.

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
};

use flate2::{Compression, read::GzEncoder};
use http_body_util::{BodyExt, Full};
use hyper::{body::Bytes, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;

pub type Request = hyper::Request<Bytes>;
pub type Response = hyper::Response<Full<Bytes>>;

pub struct Server {
    pub port: u16,
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
    _runtime: tokio::runtime::Runtime,
}

impl Server {
    pub fn start(answer: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (port, requests) = (listener.local_addr().unwrap().port(), Arc::<Mutex<Vec<_>>>::default());
        let (answer, record) = (Arc::new(answer), requests.clone());
        let service = service_fn(move |request: hyper::Request<hyper::body::Incoming>| {
            let (answer, record) = (answer.clone(), record.clone());
            async move {
                let (head, body) = request.into_parts();
                let request = Request::from_parts(head, body.collect().await?.to_bytes());
                let response = answer(&request);
                record.lock().unwrap().push(request);
                Ok::<_, hyper::Error>(response)
            }
        });
        runtime.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service.clone()));
            }
        });
        Self { port, url: format!("http://127.0.0.1:{port}"), requests, _runtime: runtime }
    }

    pub fn has_had(&self, text: &str) -> bool {
        self.requests.lock().unwrap().iter().any(|request| String::from_utf8_lossy(request.body()).contains(text))
    }

    /// Exactly `N` must have come.
    pub fn requests<const N: usize>(&self) -> [Request; N] {
        std::mem::take(&mut *self.requests.lock().unwrap()).try_into().unwrap()
    }
}

pub fn response(status: u16, headers: &[(&str, &str)], body: impl Into<Bytes>) -> Response {
    let builder =
        headers.iter().fold(hyper::Response::builder(), |builder, &(name, value)| builder.header(name, value));
    builder.status(status).body(Full::new(body.into())).unwrap()
}

/// A server that hands over each connection with the head of its first request. Returns its port.
pub fn bare_server(serve: fn(String, TcpStream)) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            std::thread::spawn(move || serve(read_head(&mut stream), stream));
        }
    });
    port
}

pub fn read_head(stream: &mut TcpStream) -> String {
    let (mut head, mut byte) = (String::new(), [0]);
    while !head.ends_with("\r\n\r\n") && stream.read_exact(&mut byte).is_ok() {
        head.push(byte[0].into());
    }
    head
}

/// Returns the status and the whole response.
pub fn send(port: u16, method_and_path: &str, headers: &[&str], body: &[u8]) -> (u16, String) {
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let length = body.len();
    let head = format!(
        "{method_and_path} HTTP/1.1\r\nHost: h\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n"
    );
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
    let mut answer = String::new();
    // A server that refuses a request unread may reset the connection after its answer.
    stream.read_to_string(&mut answer).ok();
    (answer[9..12].parse().unwrap(), answer)
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut zipped = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut zipped).unwrap();
    zipped
}
