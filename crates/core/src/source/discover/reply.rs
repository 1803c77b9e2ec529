//! Judges a reply by its body. A status of 200 and a content type prove nothing.

use super::foreign;
use crate::error::{Error, Result, Stage};
use crate::source::fetch::{Fetched, Visit};
use crate::syntax::{Node, Tree, looks_like_json};
use crate::text::has_any;
use bytes::Bytes;
use sha2::{Digest, Sha256};
use url::Url;

/// From this size, work is worth a hand-over to another thread.
const THREAD_WORTHY_BYTES: usize = 64 << 10;

/// An API document, parsed and traceable.
#[derive(Debug)]
pub struct Spec {
    pub fetched: Fetched,
    pub tree: Tree,
    pub fingerprint: String,
    /// Some bytes were not valid in its encoding.
    pub is_garbled: bool,
}

impl Spec {
    /// Whether both have the same title and paths, as the JSON and the YAML of one API do.
    pub fn describes_the_same_as(&self, other: &Self) -> bool {
        fn outline(root: Node<'_>) -> (Option<&str>, std::collections::BTreeSet<&str>) {
            (root.get("info").map(|info| info.text("title")), root.map("paths").into_keys().collect())
        }
        outline(self.tree.root()) == outline(other.tree.root())
    }
}

#[derive(Debug)]
pub enum Reply {
    Document(Spec),
    Page(Fetched),
    /// JSON or YAML that is no API document. It may be a list of them.
    Data(Url, Tree),
}

pub async fn judge(visit: &Visit, fetched: Fetched, stage: Stage) -> Result<Reply> {
    let url = fetched.url.clone();
    let reply = classify(visit, fetched, stage).await;
    visit.trace(&url, || match &reply {
        Ok(Reply::Document(_)) => "an API document".into(),
        Ok(Reply::Page(_)) => "an HTML page".into(),
        Ok(Reply::Data(..)) => "data that is no API document, but may list some".into(),
        Err(error) => error.to_string(),
    });
    reply
}

async fn classify(visit: &Visit, fetched: Fetched, stage: Stage) -> Result<Reply> {
    let (text, is_garbled) = fetched.text();
    if text.len() < 2048
        && text.contains("You do not have permission to access this")
        && !Tree::parse(&text).is_ok_and(|tree| tree.is_api_document())
    {
        return Err(visit.login_required("it refuses access, as Knife4j does in production mode too", stage));
    }
    if text.trim_start().starts_with('<') {
        return Ok(Reply::Page(fetched));
    }
    let is_large = fetched.body.len() > THREAD_WORTHY_BYTES;
    let body = fetched.body.clone();
    // Hashing overlaps parsing. JSON takes a millisecond a megabyte, but YAML would hold up other calls.
    let hashing = is_large.then(|| tokio::task::spawn_blocking(move || fingerprint(&body)));
    let mut tree = if let Some(block) = foreign::apifox::document_in(&text) {
        Tree::parse(block)?
    } else if is_large && !looks_like_json(&text) {
        let shared = fetched.clone();
        tokio::task::spawn_blocking(move || Tree::parse(&shared.text().0)).await.map_err(|_| Error::internal())??
    } else {
        Tree::parse(&text)?
    };
    if is_login_refusal(tree.root()) && !tree.is_api_document() {
        return Err(visit.login_required("it answers with a refusal in JSON", stage));
    }
    if foreign::is_yapi_export(tree.root()) {
        tree = foreign::yapi_as_openapi(tree.root(), None)?;
    }
    if !tree.is_api_document() {
        return foreign::refusal(tree.root()).map_or(Ok(Reply::Data(fetched.url, tree)), Err);
    }
    let fingerprint = match hashing {
        Some(hashing) => hashing.await.map_err(|_| Error::internal())?,
        None => fingerprint(&fetched.body),
    };
    Ok(Reply::Document(Spec { fetched, tree, fingerprint, is_garbled }))
}

fn fingerprint(body: &Bytes) -> String {
    hex::encode(Sha256::digest(body))
}

/// Java login filters answer 200 with `{"code": 401, "msg": "…"}`, or with a code of their own and a telling message.
fn is_login_refusal(body: Node) -> bool {
    let asks_for_login = |message: &str| {
        let phrases =
            ["unauthorized", "unauthenticated", "login", "log in", "logged in", "登录", "登陆", "认证", "授权"];
        let faults =
            ["expire", "invalid", "missing", "required", "no token", "失效", "过期", "无效", "为空", "未提供", "缺少"];
        // A parser's "unexpected token" is about no credential.
        has_any(message, &phrases)
            || has_any(message, &["token", "令牌"]) && has_any(message, &faults) && !has_any(message, &["unexpected"])
    };
    body.len() <= 10
        && body.entries().any(|(key, value)| match (key.to_ascii_lowercase().as_str(), value.scalar()) {
            ("code" | "status" | "statuscode" | "errcode" | "errorcode", Some(code)) => {
                matches!(&*code, "401" | "403" | "40011")
            }
            ("msg" | "message" | "error" | "errmsg" | "detail", Some(message)) => asks_for_login(&message),
            _ => false,
        })
}
