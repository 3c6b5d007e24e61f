//! Who may use the relay: under which names, from which sites, and with which token.

use std::net::IpAddr;
use std::time::Duration;

use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, HOST, ORIGIN, RETRY_AFTER};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use classroom::protocol::KEY_HEADER;
use subtle::ConstantTimeEq;
use tower_http::cors::{AllowOrigin, CorsLayer};
use url::Url;

use super::ServeOptions;
use super::refusal::Refusal;
use crate::{Error, Secret};

const PREFLIGHT_LIFETIME: Duration = Duration::from_secs(3_600);

pub(super) struct Access {
    hosts: Vec<String>,
    /// None allows every origin.
    origins: Option<Vec<HeaderValue>>,
    token: Option<Secret>,
}

impl Access {
    pub fn new(options: &ServeOptions) -> Result<Self, Error> {
        let hosts = options.allowed_hosts.iter().map(|host| {
            host_name(host)
                .ok_or_else(|| Error::Settings(format!("\"{host}\" is not a host name, such as example.edu")))
        });
        let origins = options.allowed_origins.iter().map(|origin| parse_origin(origin));
        let allows_any = options.allowed_origins.iter().any(|origin| origin == "*");
        let fits_a_header = |token: &str| {
            !token.is_empty() && token.trim() == token && token.chars().all(|c| c == ' ' || c.is_ascii_graphic())
        };
        if options.class_token.as_ref().is_some_and(|token| !fits_a_header(token.expose())) {
            return Err(Error::Settings("the class token must be ASCII text with no space at either end".to_owned()));
        }
        Ok(Self {
            hosts: hosts.collect::<Result<_, _>>()?,
            origins: if allows_any { None } else { Some(origins.collect::<Result<_, _>>()?) },
            token: options.class_token.clone(),
        })
    }

    pub fn needs_token(&self) -> bool {
        self.token.is_some()
    }

    /// Stops DNS rebinding, in which a stranger's name is pointed at this relay. A numeric address cannot be.
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let is_allowed = |name: String| {
            name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok() || self.hosts.contains(&name)
        };
        if text(headers, &HOST).and_then(host_name).is_some_and(is_allowed) {
            return Ok(());
        }
        let message = "This relay does not answer under that host name. Its operator can add it with --allow-host.";
        Err(Refusal::new(StatusCode::FORBIDDEN, message))
    }

    /// CORS only hides a reply from another site's page; this keeps the request from costing anything.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let (Some(origin), Some(allowed)) = (headers.get(ORIGIN), &self.origins) else { return Ok(()) };
        let authority =
            text(headers, &ORIGIN).and_then(|origin| origin.split_once("://")).map(|(_, authority)| authority);
        if allowed.contains(origin) || authority.is_some_and(|authority| text(headers, &HOST) == Some(authority)) {
            return Ok(());
        }
        let message = "This relay does not serve that site. Its operator can add it with --allow-origin.";
        Err(Refusal::new(StatusCode::FORBIDDEN, message))
    }

    pub fn check_token(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let Some(token) = &self.token else { return Ok(()) };
        let credentials = text(headers, &AUTHORIZATION).and_then(|value| value.split_once(' '));
        let message = match credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
            Some((_, given)) if given.trim().as_bytes().ct_eq(token.expose().as_bytes()).into() => return Ok(()),
            Some(_) => "The class token is wrong.",
            None => "This relay needs the class token.",
        };
        Err(Refusal::new(StatusCode::UNAUTHORIZED, message))
    }

    pub fn cors(&self) -> CorsLayer {
        CorsLayer::new()
            .allow_origin(self.origins.clone().map_or_else(AllowOrigin::any, AllowOrigin::list))
            .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
            .allow_headers([AUTHORIZATION, CONTENT_TYPE, HeaderName::from_static(KEY_HEADER)])
            .expose_headers([RETRY_AFTER])
            // A public site may use a relay on the visitor's own computer.
            .allow_private_network(true)
            .max_age(PREFLIGHT_LIFETIME)
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// The name in `name:port`.
fn host_name(authority: &str) -> Option<String> {
    let parsed = authority.parse::<Authority>().ok().filter(|_| !authority.contains('@'))?;
    Some(parsed.host().trim_end_matches('.').to_lowercase())
}

/// A browser sends no path in an origin, so a site's full address is cut down to that.
fn parse_origin(site: &str) -> Result<HeaderValue, Error> {
    let origin = Url::parse(site).ok().map(|url| url.origin()).filter(url::Origin::is_tuple);
    origin
        .and_then(|origin| origin.ascii_serialization().parse().ok())
        .ok_or_else(|| Error::Settings(format!("\"{site}\" is not an origin, such as https://example.edu")))
}
