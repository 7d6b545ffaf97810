//! The TLS services, with stores that keytool and openssl made. `certificates/make.sh` makes them anew.

use std::io::Write;

use serde_json::{Value, json};

use super::{
    flow::{Flow, merged},
    http::bare_server,
    invoke_http::{caller, calls, relay, through_proxy},
    listen_http::listener,
};
use crate::support::{Running, repository};

type Service = (&'static str, Value);

pub fn fixture(name: &str) -> String {
    repository("crates/millrace/tests/network/certificates").join(name).display().to_string()
}

fn store(role: &str, name: &str) -> Value {
    let kind = if name.ends_with("jks") { "JKS" } else { "PKCS12" };
    json!({format!("{role} Filename"): fixture(name), format!("{role} Type"): kind, format!("{role} Password"): "storepass"})
}

fn stores(keystore: &str, truststore: &str) -> Service {
    ("StandardSSLContextService", merged(store("Keystore", keystore), store("Truststore", truststore)))
}

pub fn jks_server() -> Service {
    (
        "StandardRestrictedSSLContextService",
        merged(stores("server.jks", "trust.p12").1, json!({"Key Password": "keypass"})),
    )
}

/// The authority is a path, and the others are text.
pub fn pem(key_and_chain: Option<(&str, &str)>, authority: &str) -> Service {
    let text = |name| std::fs::read_to_string(fixture(name)).unwrap();
    let identity = match key_and_chain {
        Some((key, chain)) => json!({"Private Key": text(key), "Certificate Chain": text(chain)}),
        None => json!({"Private Key Source": "UNDEFINED"}),
    };
    ("PEMEncodedSSLContextProvider", merged(identity, json!({"Certificate Authorities": fixture(authority)})))
}

pub fn serve((kind, service): Service, properties: Value) -> (Flow, String, Running) {
    let (flow, port) = listener(merged(json!({"SSL Context Service": "tls"}), properties));
    let flow = flow.service("tls", kind, service);
    let process = flow.listen();
    (flow, format!("https://localhost:{port}/contentListener"), process)
}

pub fn poster((kind, service): Service, url: &str, properties: Value) -> Flow {
    let properties = merged(json!({"SSL Context Service": "tls", "HTTP Method": "POST"}), properties);
    caller(properties).service("tls", kind, service).fed(&calls(url, &[""]))
}

fn failure(flow: Flow) -> String {
    let [file] = flow.run().output("Failure");
    format!("{}: {}", &file["invokehttp.java.exception.class"], &file["invokehttp.java.exception.message"])
}

#[test]
fn every_kind_of_store_proves_both_ends() {
    let (server, url, _process) = serve(jks_server(), json!({"Authorized Subject DN Pattern": ".*CN=client,.*"}));
    for client in [
        stores("client-keytool.p12", "trust.jks"),
        stores("client-legacy.p12", "trust.p12"),
        pem(Some(("client.key", "client.pem")), "ca.pem"),
    ] {
        let [answer] = poster(client, &url, json!({})).run().output("Response");
        assert_eq!(&answer["invokehttp.remote.dn"], "CN=localhost,O=Example");
    }
    for file in server.await_output::<3>("success") {
        let subject = "OID.1.2.840.113549.1.9.1=client@example.org, CN=client, OU=Data, O=\"Example, Inc.\", DC=org";
        assert_eq!(
            [&file["restlistener.remote.user.dn"], &file["restlistener.remote.issuer.dn"]],
            [subject, "CN=Test CA, O=Example"]
        );
    }
}

#[test]
fn a_client_needs_a_trusted_and_authorized_certificate() {
    let (server, url, _process) = serve(jks_server(), json!({"Authorized Subject DN Pattern": ".*CN=client,.*"}));
    for stranger in [None, Some(("lone.key", "lone.pem"))] {
        poster(pem(stranger, "ca.pem"), &url, json!({})).run().output::<1>("Failure");
    }
    let [refused] = poster(stores("server-openssl.p12", "trust.jks"), &url, json!({})).run().output("No Retry");
    assert_eq!(&refused["invokehttp.status.code"], "403");
    server.output::<0>("success");
}

#[test]
fn a_server_needs_a_trusted_certificate_for_its_name() {
    let open = json!({"Client Authentication": "NONE"});
    let (_server, url, _process) = serve(pem(Some(("server-pkcs1.key", "server.pem")), "ca.pem"), open.clone());
    assert!(failure(poster(pem(None, "lone.pem"), &url, json!({}))).contains("SSLHandshakeException"));
    assert!(failure(caller(json!({})).fed(&calls(&url, &[""]))).contains("UnknownIssuer"));
    let (_server, url, _process) = serve(pem(Some(("client.key", "client.pem")), "ca.pem"), open);
    assert!(failure(poster(pem(None, "ca.pem"), &url, json!({}))).contains("SSLPeerUnverifiedException"));
}

#[test]
fn a_self_signed_certificate_in_the_truststore_is_trusted() {
    let lone = || pem(Some(("lone.key", "lone.pem")), "lone.pem");
    let (server, url, _process) = serve(lone(), json!({}));
    poster(lone(), &url, json!({})).run().output::<1>("Response");
    assert_eq!(&server.await_output::<1>("success")[0]["restlistener.remote.user.dn"], "CN=lone");
}

#[test]
fn versions_of_http_and_tls_are_negotiated() {
    let only = |version, (kind, service): Service| (kind, merged(service, json!({"TLS Protocol": version})));
    let properties = json!({"HTTP Protocols": "H2_HTTP_1_1", "Client Authentication": "WANT"});
    let (_server, url, _process) = serve(only("TLSv1.2", jks_server()), properties);
    // HTTP/2 has no status message.
    for (disabled, message) in [("False", ""), ("True", "OK")] {
        let [answer] = poster(pem(None, "ca.pem"), &url, json!({"HTTP/2 Disabled": disabled})).run().output("Response");
        assert_eq!(&answer["invokehttp.status.message"], message);
    }
    assert!(failure(poster(only("TLSv1.3", pem(None, "ca.pem")), &url, json!({}))).contains("SSLHandshakeException"));
}

#[test]
fn https_tunnels_through_a_proxy_that_alone_sees_its_login() {
    let proxy = bare_server(|head, mut client| {
        assert!(head.starts_with("CONNECT localhost:") && head.contains("Basic dTpwdw=="), "{head}");
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        relay(client, head.split([' ', ':']).nth(2).unwrap().parse().unwrap());
    });
    let (server, url, _process) =
        serve(jks_server(), json!({"Client Authentication": "NONE", "HTTP Headers for Attributes": ".*"}));
    through_proxy(poster(pem(None, "ca.pem"), &url, json!({"Proxy Configuration Service": "proxy"})), "HTTP", proxy)
        .run();
    let [file] = server.await_output("success");
    assert!(file.attributes.contains_key("Host") && !file.attributes.contains_key("Proxy-Authorization"));
}

#[test]
fn a_store_that_cannot_be_used_stops_the_flow_with_the_reason() {
    let with = |(kind, service): Service, change| (kind, merged(service, change));
    for (service, reason) in [
        (stores("server.jks", "trust.jks"), "set 'Key Password'"),
        (with(jks_server(), json!({"Keystore Password": "guess"})), "the password is wrong"),
        (with(jks_server(), json!({"Truststore Password": "guess"})), "the password is wrong"),
        (stores("trust.p12", "trust.p12"), "no private key"),
        (stores("ca.pem", "trust.p12"), "cannot be read as JKS or PKCS12"),
        (pem(Some(("lone.key", "client.pem")), "ca.pem"), "cannot be used with the first certificate"),
        (pem(None, "lone.key"), "no certificate"),
    ] {
        let flow = poster(service, "https://localhost:1", json!({}));
        Running::start(&mut flow.command(&["--until-idle"])).wait().exits(2).reports(reason);
    }
}
