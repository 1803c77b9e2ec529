//! A YApi project's page. Its own export is read, since its Swagger export loses facts.

use crate::error::{Code, Error, Result, Stage};
use crate::source::discover::reply::{Reply, Spec};
use crate::source::discover::{Group, Site};
use crate::syntax::Tree;
use futures::future::OptionFuture;
use http::HeaderMap;

pub async fn behind_page(site: &mut Site) -> Result<Vec<Group>> {
    let path = site.url.path().to_owned();
    let is_id = |segment: &&str| segment.parse::<u64>().is_ok();
    let ids =
        path.rsplit_once("/project/").and_then(|(root, rest)| Some((root, rest.split('/').next().filter(is_id)?)));
    let Some((root, project)) = ids else {
        let message =
            "This YApi page is no project's. Open the project or one of its interfaces, and paste that address.";
        return Err(Error::new(Code::DiscoveryFailed, Stage::DiscoverSpec, message));
    };
    let interface = path.split_once("/interface/api/").map(|(_, id)| id.trim_end_matches('/')).filter(is_id);
    let get = async |endpoint: &str, query: String| {
        let mut url = site.url.clone();
        url.set_path(&format!("{root}/api/{endpoint}"));
        url.set_query(Some(&query));
        url.query_pairs_mut().extend_pairs(site.address.query("token").map(|token| ("token", token)));
        site.read(&site.visit, &url, &HeaderMap::new(), Stage::FetchSpec).await
    };
    let (export, about, linked) = tokio::join!(
        get("plugin/export", format!("type=json&pid={project}&status=all")),
        get("project/get", format!("id={project}")),
        OptionFuture::from(interface.map(|id| get("interface/get", format!("id={id}")))),
    );
    let spec = match export.map_err(with_login_advice)? {
        Reply::Document(spec) => spec,
        Reply::Data(_, tree) if tree.root().is_empty_array() => {
            return Err(Error::document("This YApi project has no interfaces, or does not exist."));
        }
        other => return site.groups_in(other).await,
    };
    // The export has neither the project's name and base path, nor the ids of its interfaces.
    let about = data_of(about.ok());
    let tree = super::yapi_as_openapi(
        Tree::parse(&spec.fetched.text().0)?.root(),
        about.as_ref().and_then(|tree| tree.root().get("data")),
    )?;
    if let Some(id) = interface {
        let linked = data_of(linked.and_then(Result::ok));
        let data =
            linked.as_ref().and_then(|tree| tree.root().get("data")).filter(|data| !data.text("path").is_empty());
        site.address.route =
            data.map_or_else(|| format!("interface/{id}"), |data| [data.text("method"), data.text("path")].concat());
    }
    site.groups_in(Reply::Document(Spec { tree, ..spec })).await
}

fn data_of(reply: Option<Reply>) -> Option<Tree> {
    if let Reply::Data(_, tree) = reply? { Some(tree) } else { None }
}

fn with_login_advice(mut error: Error) -> Error {
    if error.code == Code::LoginRequired {
        error.message +=
            " YApi takes the cookies _yapi_token and _yapi_uid, or the project's token as ?token= in the URL.";
    }
    error
}
