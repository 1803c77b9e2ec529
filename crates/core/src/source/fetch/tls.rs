//! Which certificates are trusted, and what a failed handshake means to the user.

use crate::settings::{self, EXTRA_CA_CERTS};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    AlertDescription, CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};
use std::sync::Arc;

/// The system's verifier, and beside it the self-signed certificates that the user has named.
#[derive(Debug)]
struct Verifier {
    system: rustls_platform_verifier::Verifier,
    named: Vec<CertificateDer<'static>>,
}

fn provider() -> Arc<rustls::crypto::CryptoProvider> {
    Arc::new(rustls::crypto::aws_lc_rs::default_provider())
}

/// Loading the system's store is slow, and plain HTTP must work without one. The error is a whole sentence.
pub fn config(is_secure: bool) -> Result<ClientConfig, String> {
    let cannot_start = |error: Error| {
        format!("HTTPS cannot start: {error}. Install the system's certificates or set {EXTRA_CA_CERTS}.")
    };
    let builder =
        ClientConfig::builder_with_provider(provider()).with_safe_default_protocol_versions().map_err(cannot_start)?;
    if !is_secure {
        return Ok(builder.with_root_certificates(RootCertStore::empty()).with_no_client_auth());
    }
    let named = named_certificates()?;
    let system =
        rustls_platform_verifier::Verifier::new_with_extra_roots(named.clone(), provider()).map_err(cannot_start)?;
    Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(Verifier { system, named })).with_no_client_auth())
}

fn named_certificates() -> Result<Vec<CertificateDer<'static>>, String> {
    let Some(path) = settings::read(EXTRA_CA_CERTS) else { return Ok(Vec::new()) };
    let certificates: Result<Vec<_>, _> = CertificateDer::pem_file_iter(&path).and_then(Iterator::collect);
    let certificates =
        certificates.map_err(|cause| format!("{EXTRA_CA_CERTS} names {path}, which cannot be read: {cause}."))?;
    if certificates.is_empty() {
        return Err(format!(
            "{EXTRA_CA_CERTS} names {path}, which has no PEM certificate. If it is DER, convert it with `openssl x509 -inform der`."
        ));
    }
    Ok(certificates)
}

impl ServerCertVerifier for Verifier {
    /// `openssl req -x509` marks a certificate as an authority's, which rustls refuses from a server. Node accepts it.
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let by_system = self.system.verify_server_cert(certificate, intermediates, name, ocsp, now);
        if by_system.is_ok() || !self.named.contains(certificate) {
            return by_system;
        }
        let mut roots = RootCertStore::empty();
        roots.add(certificate.clone().into_owned())?;
        let alone = WebPkiServerVerifier::builder_with_provider(Arc::new(roots), provider()).build();
        // Its dates are checked before that mark is.
        match alone.map_err(|error| Error::General(error.to_string()))?.verify_server_cert(
            certificate,
            &[],
            name,
            ocsp,
            now,
        ) {
            Err(Error::InvalidCertificate(fault))
                if matches!(webpki_fault(&fault), Some(webpki::Error::CaUsedAsEndEntity)) =>
            {
                verify_server_name(&ParsedCertificate::try_from(certificate)?, name)
                    .map(|()| ServerCertVerified::assertion())
            }
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.system.verify_tls12_signature(message, certificate, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.system.verify_tls13_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.system.supported_verify_schemes()
    }
}

fn webpki_fault(fault: &CertificateError) -> Option<&webpki::Error> {
    let CertificateError::Other(other) = fault else { return None };
    other.0.downcast_ref()
}

/// The cause and the remedy.
pub fn explain(error: &Error, origin: &str) -> String {
    match error {
        Error::InvalidCertificate(fault) => format!("The certificate of {origin} {}", certificate_fault(fault)),
        Error::InvalidMessage(_) => format!("{origin} does not answer with TLS. If it is plain HTTP, write http://."),
        Error::PeerIncompatible(_)
        | Error::AlertReceived(
            AlertDescription::ProtocolVersion
            | AlertDescription::HandshakeFailure
            | AlertDescription::InsufficientSecurity,
        ) => format!(
            "{origin} offers only old TLS versions or ciphers, which are not supported. Enable TLS 1.2 or later with \
             ECDHE on the server, or use its http:// address."
        ),
        other => format!("The TLS handshake with {origin} failed: {other}."),
    }
}

fn certificate_fault(fault: &CertificateError) -> String {
    const REISSUE: &str = "Issue it again with the host in a subjectAltName, as `openssl req -x509 -addext subjectAltName=DNS:<host>` does.";
    match fault {
        CertificateError::Expired | CertificateError::ExpiredContext { .. } => "has expired. Renew it.".into(),
        CertificateError::NotValidYet | CertificateError::NotValidYetContext { .. } => {
            "is not valid yet. Check this machine's clock.".into()
        }
        CertificateError::NotValidForNameContext { presented, .. } if presented.is_empty() => {
            format!("names its host only as a common name (CN), which does not count. {REISSUE}")
        }
        CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
            "is for another name. Use the host name that it was issued for.".into()
        }
        CertificateError::BadSignature
        | CertificateError::UnsupportedSignatureAlgorithmContext { .. }
        | CertificateError::UnsupportedSignatureAlgorithmForPublicKeyContext { .. } => {
            "has a key or a signature that is too weak, or wrong. Issue it again with SHA-256, and RSA of at least 2048 bits.".into()
        }
        _ if matches!(webpki_fault(fault), Some(webpki::Error::UnsupportedCertVersion)) => {
            format!("is of X.509 version 1, which cannot name a host. {REISSUE}")
        }
        _ if settings::read(EXTRA_CA_CERTS).is_some() => {
            format!(
                "is not trusted: neither it nor its issuer is in the file that {EXTRA_CA_CERTS} names. Add it there."
            )
        }
        _ => {
            format!("is not trusted. If it is self-signed or from a private CA, set {EXTRA_CA_CERTS} to that PEM file.")
        }
    }
}
