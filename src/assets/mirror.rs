//! Gets whole, checked files from their publisher's server or a mirror of it.

use std::fmt::Display;
use std::io::Read;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use sha1::{Digest, Sha1};
use ureq::http::{StatusCode, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};

use base::hash::fingerprint;

const ATTEMPTS: u32 = 4;
/// Before the first retry. It doubles for each further one.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(30);
/// A server that asks for a longer pause is not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
/// The pause is so many times as long for one that asks for a pause, and does not say how long.
const UNTOLD_WAIT: u32 = 60;
/// Twice the largest file, which is a speech model.
const MAX_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug)]
pub struct RemoteFile {
    pub commit: &'static str,
    /// From the mirror's address.
    pub path: String,
    /// None where its content is not certain.
    pub checksum: Option<Checksum>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checksum {
    GitBlob(&'static str),
    Fingerprint(&'static str),
}

impl RemoteFile {
    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    fn may_be(&self, bytes: &[u8]) -> bool {
        match self.checksum {
            Some(Checksum::GitBlob(id)) => id == blob_id(bytes),
            Some(Checksum::Fingerprint(expected)) => expected == fingerprint(bytes),
            None => true,
        }
    }
}

pub struct Mirror {
    /// Paths follow it. `{commit}` in it stands for each file's commit.
    address: String,
    agent: ureq::Agent,
    pub sleep: Box<dyn Fn(Duration)>,
}

pub enum Failure {
    Missing,
    /// It arrives, but is not the file that was published.
    Different,
    /// The other files would fare no better.
    Unreachable(anyhow::Error),
}

enum Reply {
    Whole(Vec<u8>),
    Refused { status: StatusCode, retry_after: Option<Duration> },
}

impl Mirror {
    pub fn new(address: &str) -> Result<Mirror> {
        let uri = address.replace("{commit}", "0").parse::<Uri>().ok();
        let uri = uri.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let host = uri.as_ref().and_then(Uri::host).with_context(|| format!("`{address}` is not an http:// or https:// address. Characters in a folder need `copresence cast import`"))?;
        let is_local =
            host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        #[allow(deprecated, reason = "the alternative needs cmake and nasm on Windows, and these files are public")]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        // The system's certificates, as an institute's network may sign all that passes through it.
        let tls =
            TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).unversioned_rustls_crypto_provider(crypto);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            // A proxy would take this computer's address for its own.
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_local))
            .timeout_connect(Some(TIMEOUT))
            .timeout_per_read(Some(TIMEOUT))
            .build();
        Ok(Mirror {
            address: address.trim_end_matches('/').into(),
            agent: config.into(),
            sleep: Box::new(std::thread::sleep),
        })
    }

    pub fn url(&self, file: &RemoteFile) -> String {
        format!("{}/{}", self.address.replace("{commit}", file.commit), file.path.replace(' ', "%20"))
    }

    pub fn download(&self, file: &RemoteFile, bar: &ProgressBar) -> Result<Vec<u8>, Failure> {
        let (url, mut attempt) = (self.url(file), 1);
        bar.set_message(file.file_name().to_owned());
        loop {
            let mut pause = FIRST_PAUSE * (1 << (attempt - 1));
            let mut note = String::new();
            let unreachable = |cause: &dyn Display, remedy: &str| {
                let rest = "or name a mirror with --from. What has been installed is kept";
                Failure::Unreachable(anyhow!(
                    "cannot download {url} ({cause}, after {attempt} tries). {remedy}, {rest}"
                ))
            };
            let failure = match self.get(&url, bar) {
                Ok(Reply::Whole(bytes)) if file.may_be(&bytes) => {
                    return Ok(bytes);
                }
                Ok(Reply::Whole(_)) => Failure::Different,
                Ok(Reply::Refused { status: StatusCode::NOT_FOUND | StatusCode::GONE, .. }) => {
                    return Err(Failure::Missing);
                }
                Ok(Reply::Refused { status, retry_after })
                    if status == StatusCode::TOO_MANY_REQUESTS || retry_after.is_some() =>
                {
                    pause = retry_after.unwrap_or(pause * UNTOLD_WAIT);
                    note = format!(", in the {} s that the server asks for", pause.as_secs());
                    let minutes = pause.as_secs().div_ceil(60).max(1);
                    let remedy =
                        format!("The server limits how much one network may ask for. Run this again in {minutes} min");
                    unreachable(&status, &remedy)
                }
                Ok(Reply::Refused { status, .. }) => unreachable(&status, "The server refuses. Run this again later"),
                Err(error) if error.to_string().contains("certificate") => {
                    let remedy = "This computer does not trust the server. Check its date, have your network's certificate installed";
                    return Err(unreachable(&error, remedy));
                }
                Err(error) => unreachable(&error, "Check the connection and the proxy, and run this again"),
            };
            if attempt == ATTEMPTS || pause > LONGEST_WAIT {
                return Err(failure);
            }
            attempt += 1;
            bar.set_message(format!("{}, try {attempt}{note}", file.file_name()));
            (self.sleep)(pause);
        }
    }

    /// A body that ends before its stated length is an error.
    fn get(&self, url: &str, bar: &ProgressBar) -> Result<Reply, ureq::Error> {
        bar.unset_length();
        bar.reset();
        let (head, mut body) = self.agent.get(url).call()?.into_parts();
        if !head.status.is_success() {
            let retry_after = head.headers.get(header::RETRY_AFTER).and_then(|value| time_until(value.to_str().ok()?));
            return Ok(Reply::Refused { status: head.status, retry_after });
        }
        if let Some(length) = body.content_length() {
            bar.set_length(length);
        }
        let mut bytes = Vec::new();
        bar.wrap_read(body.with_config().limit(MAX_BYTES).reader()).read_to_end(&mut bytes)?;
        Ok(Reply::Whole(bytes))
    }
}

/// From a `Retry-After`, which holds seconds or a date.
#[expect(clippy::disallowed_methods, reason = "the server names a time of day")]
fn time_until(retry_after: &str) -> Option<Duration> {
    retry_after.trim().parse().map(Duration::from_secs).ok().or_else(|| {
        let date = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(retry_after).ok()?;
        Some(date.duration_since(jiff::Timestamp::now()).try_into().unwrap_or_default())
    })
}

pub fn blob_id(bytes: &[u8]) -> String {
    let digest = Sha1::new().chain_update(format!("blob {}\0", bytes.len())).chain_update(bytes).finalize();
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
