//! The operations that look like a login.

use crate::document::{Document, Entry};
use crate::query::list::ApiOperationReference;
use crate::text::{clip, has_any, squash};

const MAX_LOGINS: usize = 5;
/// Last segments that name a login, and those that may.
const LOGIN_SEGMENTS: [&str; 4] = ["login", "signin", "logon", "authenticate"];
const TOKEN_SEGMENTS: [&str; 3] = ["token", "accesstoken", "session"];
/// Words of operations that are about a login, or about who is logged in, without being one.
const NOT_LOGINS: [&str; 14] = [
    "logout",
    "log/",
    "loginlog",
    "logininfo",
    "loginuser",
    "current",
    "日志",
    "记录",
    "退出",
    "注销",
    "登出",
    "当前",
    "登录人",
    "登录用户",
];

/// Likeliest first.
pub fn logins(document: &Document) -> Vec<ApiOperationReference> {
    let mut found: Vec<_> = document.operations().filter_map(|entry| Some((likelihood(entry)?, entry))).collect();
    found.sort_by_key(|(score, entry)| (std::cmp::Reverse(*score), entry.path.len()));
    found.into_iter().take(MAX_LOGINS).map(|(_, entry)| ApiOperationReference::summarised(entry)).collect()
}

fn likelihood(entry: &Entry) -> Option<usize> {
    let is_post = entry.method == "POST";
    if !is_post && entry.method != "GET" {
        return None;
    }
    let last = entry.path.trim_end_matches('/').rsplit('/').next()?;
    let summary = clip(entry.summary(), 40);
    let says_so = has_any(&summary, &["登录", "登陆", "log in", "login", "sign in"]);
    // This rules most operations out quickly.
    let is_hinted = says_so || has_any(last, &["log", "sign", "auth", "token", "session"]);
    if !is_hinted || has_any(entry.path, &NOT_LOGINS) || has_any(&summary, &NOT_LOGINS) {
        return None;
    }
    let last = squash(last);
    let is_one_of = |words: &[&str]| words.contains(&last.strip_suffix('s').unwrap_or(&last));
    let gives_token = is_one_of(&TOKEN_SEGMENTS) && (last.ends_with("token") || has_any(entry.path, &["auth", "user"]));
    let by_name = if is_one_of(&LOGIN_SEGMENTS) {
        6
    } else if has_any(&last, &["login", "signin"]) && (is_post || says_so) {
        3
    } else if gives_token && is_post {
        2
    } else if says_so && is_post {
        1
    } else {
        return None;
    };
    Some(by_name + usize::from(says_so) + usize::from(is_post))
}
