//! HTTPS, with the server's own certificate and with a supplied one.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, sync::Arc};

use http_body_util::Empty;
use hyper::{Request, body::Bytes, client::conn::http2};
use hyper_util::rt::{TokioExecutor, TokioIo};
use rustls::{
    ClientConfig, ClientConnection, RootCertStore, StreamOwned,
    crypto::aws_lc_rs::default_provider,
    pki_types::{CertificateDer, pem::PemObject},
};
use tokio_rustls::TlsConnector;

use super::harness::{Reply, Served, serve};
use crate::support::{Running, Workspace, repository};

const GENERATED: &str = "data/https-certificate.pem";

fn fixture(name: &str) -> String {
    repository("crates/millrace/tests/network/certificates").join(name).display().to_string()
}

fn trusting(certificate: impl AsRef<Path>) -> ClientConfig {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(certificate).unwrap()).unwrap();
    let builder = ClientConfig::builder_with_provider(default_provider().into());
    builder.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots).with_no_client_auth()
}

fn health(served: &Served, trust: ClientConfig, name: &'static str) -> Reply {
    let session = ClientConnection::new(Arc::new(trust), name.try_into().unwrap()).unwrap();
    Reply::to(&served.request("GET /nifi-api/health", &[], b""), StreamOwned::new(session, served.connect()))
}

#[test]
fn the_generated_certificate_lasts_until_the_server_has_a_new_name() {
    let workspace = Workspace::new();
    let start = |arguments: &[&str], name| {
        let served = Served::spawn(&mut serve(&workspace, arguments));
        assert!(served.process.output().starts_with("Millrace is at https://127.0.0.1:"));
        health(&served, trusting(workspace.path(GENERATED)), name).has(200).says("ok");
        served.send("GET /", &[], b"").has(400).says("https://");
        workspace.read(GENERATED)
    };
    let first = start(&[], "127.0.0.1");
    assert_eq!(fs::metadata(workspace.path("data/https-key.pem")).unwrap().permissions().mode() & 0o077, 0);
    assert_eq!(start(&[], "localhost"), first);
    assert_ne!(start(&["--public-url", "https://flows.example"], "flows.example"), first);
}

#[tokio::test]
async fn a_browser_gets_http_2() {
    let workspace = Workspace::new();
    let served = Served::spawn(&mut serve(&workspace, &[]));
    let mut trust = trusting(workspace.path(GENERATED));
    trust.alpn_protocols = vec!["h2".into(), "http/1.1".into()];
    let stream = tokio::net::TcpStream::connect(&served.address).await.unwrap();
    let stream = TlsConnector::from(Arc::new(trust)).connect("localhost".try_into().unwrap(), stream).await.unwrap();
    let (mut sender, connection) = http2::handshake(TokioExecutor::new(), TokioIo::new(stream)).await.unwrap();
    tokio::spawn(connection);
    for (host, status) in [("localhost", 200), ("elsewhere.example", 421)] {
        let request = Request::get(format!("https://{host}/nifi-api/health")).body(Empty::<Bytes>::new()).unwrap();
        assert_eq!(sender.send_request(request).await.unwrap().status(), status);
    }
}

#[test]
fn a_supplied_certificate_is_served_as_people_save_it() {
    let windows = |name| format!("\u{feff}{}", fs::read_to_string(fixture(name)).unwrap().replace('\n', "\r\n"));
    let workspace = Workspace::with(&[
        ("etc/millrace.toml", "tls-certificate = 'chain.pem'\ntls-key = 'key.pem'"),
        ("etc/chain.pem", &windows("server.pem")),
        ("etc/key.pem", &windows("server-pkcs1.key")),
    ]);
    let served = Served::spawn(&mut serve(&workspace, &["--config", "etc/millrace.toml"]));
    health(&served, trusting(fixture("ca.pem")), "localhost").has(200);
    assert!(!workspace.path(GENERATED).exists());
}

#[test]
fn a_certificate_that_cannot_work_is_refused_before_the_data_folder_is_made() {
    let workspace = Workspace::new();
    for (certificate, key, reason) in [
        ("server.pem", "client.key", "is not the key of the first certificate"),
        ("server.key", "server.key", "holds no certificate"),
        ("server.pem", "server.pem", "holds no private key"),
        ("server.pem", "missing.key", "cannot read"),
    ] {
        let mut command = serve(&workspace, &["--tls-certificate", &fixture(certificate), "--tls-key", &fixture(key)]);
        Running::start(&mut command).wait().exits(2).reports(reason);
    }
    assert!(workspace.list("").is_empty());
}
