//! The operations that look like a login.

use crate::listing::ApiOperationReference;
use crate::model::{Document, Entry};
use crate::text::{clip, has_any, squash};

const MAX_LOGINS: usize = 5;
/// Last segments that name a login, and those that may.
const LOGIN_SEGMENTS: [&str; 4] = ["login", "signin", "logon", "authenticate"];
const TOKEN_SEGMENTS: [&str; 3] = ["token", "accesstoken", "session"];
const OTHER_VERBS: [&str; 9] = ["get", "list", "check", "reset", "update", "delete", "revoke", "enable", "disable"];
/// Words of operations that are about a login, or about who is logged in, without being one.
const NOT_LOGINS: [&str; 30] = [
    "config",
    "setting",
    "record",
    "history",
    "attempt",
    "audit",
    "search",
    "无需",
    "免登",
    "需要登",
    "需登",
    "未登",
    "查询",
    "列表",
    "重置",
    "修改",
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
    // A variable such as `{token}` says nothing of what the operation does.
    let last = entry.path.trim_end_matches('/').rsplit('/').next().filter(|last| !last.starts_with(['{', ':']));
    let last = last.unwrap_or_default();
    let summary = clip(entry.summary(), 40);
    // This rules most operations out quickly.
    let is_hinted =
        has_any(last, &["log", "sign", "auth", "token", "session"]) || has_any(&summary, &["登", "log", "sign"]);
    if !is_hinted || has_any(entry.path, &NOT_LOGINS) || has_any(&summary, &NOT_LOGINS) {
        return None;
    }
    let action = summary.trim_end_matches(|c: char| !c.is_alphanumeric()).trim_end_matches("接口");
    let ends_with_login = action.ends_with("登录") || action.ends_with("登陆");
    let is_plain = ends_with_login || names_a_login(&squash(&summary)) || starts_with_login(&summary);
    let says_so = is_plain || has_any(&summary, &["登录", "登陆"]);
    let last = squash(last);
    let gives_token = TOKEN_SEGMENTS.contains(&last.trim_end_matches('s'))
        && (has_any(entry.path, &["auth", "login"]) || entry.path.trim_matches('/') == "token");
    // A GET at `/login` is as often the page, or what is known about a login.
    let by_name = if !is_post && !is_plain {
        return None;
    } else if LOGIN_SEGMENTS.contains(&last.as_str()) {
        6
    } else if names_a_login(&last) {
        3
    } else if gives_token && is_post {
        2
    } else if is_plain && is_post {
        1
    } else {
        return None;
    };
    Some(by_name + usize::from(says_so) + usize::from(is_post))
}

/// Such as `smslogin` or `loginbyphone`, but not `signingkeys`, `loginattempts` or `resetlogin`.
fn names_a_login(squashed: &str) -> bool {
    let Some((before, after)) = squashed.split_once("login").or_else(|| squashed.split_once("signin")) else {
        return false;
    };
    !has_any(before, &OTHER_VERBS) && (after.is_empty() || after.starts_with("by") || after.starts_with("with"))
}

fn starts_with_login(summary: &str) -> bool {
    let summary = summary.to_lowercase();
    ["login ", "log in ", "sign in "].iter().any(|start| summary.starts_with(start))
}
