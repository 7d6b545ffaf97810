#!/bin/sh
# Makes the throwaway certificates and stores in this folder. They protect nothing.
set -eu
cd "$(dirname "$0")"
rm -f ./*.pem ./*.key ./*.p12 ./*.jks
days=36500
ec="-newkey ec -pkeyopt ec_paramgen_curve:P-256"

# issue NAME SUBJECT OPTIONS...
issue() {
    name=$1 subject=$2
    shift 2
    openssl req -x509 -nodes -days $days -subj "$subject" -keyout "$name.key" -out "$name.pem" "$@"
}
leaf="-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:false"
names="subjectAltName=DNS:localhost,IP:127.0.0.1"
# shellcheck disable=SC2086
{
    issue ca "/O=Example/CN=Test CA" $ec
    issue server "/O=Example/CN=localhost" -newkey rsa:2048 $leaf -addext $names
    issue client "/DC=org/O=Example, Inc./OU=Data/CN=client/emailAddress=client@example.org" $ec $leaf
    issue lone "/CN=lone" $ec -addext $names
}
openssl rsa -in server.key -traditional -out server-pkcs1.key

openssl pkcs12 -export -in server.pem -inkey server.key -certfile ca.pem -passout pass:storepass -out server-openssl.p12
openssl pkcs12 -export -legacy -in client.pem -inkey client.key -passout pass:storepass -out client-legacy.p12
keytool -importkeystore -srckeystore server-openssl.p12 -srcstorepass storepass -srcalias 1 \
    -destkeystore server.jks -deststoretype JKS -deststorepass storepass -destkeypass keypass
keytool -importkeystore -srckeystore client-legacy.p12 -srcstorepass storepass \
    -destkeystore client-keytool.p12 -deststoretype PKCS12 -deststorepass storepass
keytool -importcert -noprompt -file ca.pem -keystore trust.jks -storetype JKS -storepass storepass
keytool -importcert -noprompt -file ca.pem -keystore trust.p12 -storetype PKCS12 -storepass storepass
rm ca.key
