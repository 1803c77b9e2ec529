//! Keeps the domain types in `index.d.ts` equal to the Rust ones.

use crate::browse::json::{field, operation};
use crate::browse::{self, overview};
use crate::service::tools::{self, inspect};
use crate::service::{legacy, reply};
use crate::source::discover;
use crate::{check, compare, error, listing, model, routing};
use ts_rs::{Config, TS};

const MARKER: &str = "// The rest is generated from the Rust types: UPDATE_SNAPSHOTS=1 cargo test declarations\n";

fn declare<T: TS>() -> String {
    let declaration = T::decl(&Config::new().with_large_int("number"));
    // ts-rs breaks lines only around comments. One member a line reads better in an editor and in a diff.
    let declaration = declaration.replace("/**\n * ", "/** ").replace("\n */\n", " */\n").replace("\n * ", " ");
    let declaration = declaration
        .replace("{ \n", "{\n")
        .replace(", \n", ",\n")
        .replace("= { ", "= {\n")
        .replace(", }", ",\n}")
        .replace(", ", ",\u{0}");
    let line =
        |line: &str| if line.starts_with("/**") { line.replace('\u{0}', " ") } else { line.replace('\u{0}', "\n  ") };
    let body = declaration.lines().map(line).collect::<Vec<_>>().join("\n  ").replace("\n  }", "\n}");
    let summary = T::docs().map(|docs| docs.replace("/**\n * ", "/** ").replace("\n */", " */")).unwrap_or_default();
    format!("\n{summary}export {body}\n")
}

#[test]
fn index_d_ts_is_current() {
    let generated = [
        declare::<error::Code>(),
        declare::<error::Stage>(),
        declare::<error::NextAction>(),
        declare::<discover::ApiDocumentType>(),
        declare::<browse::Completeness>(),
        declare::<browse::Caveats>(),
        declare::<reply::InspectionSourceMetadata>(),
        declare::<reply::DocumentMetadata>(),
        declare::<listing::Pagination>(),
        declare::<listing::Paginated<()>>(),
        declare::<browse::category::ApiCategory>(),
        declare::<listing::ApiOperationSummary>(),
        declare::<listing::MatchedField>(),
        declare::<legacy::ApiDocumentOverview>(),
        declare::<tools::operation::ApiOperationDetail>(),
        declare::<tools::model::ApiModelDetail>(),
        declare::<listing::ApiOperationReference>(),
        declare::<reply::TypeScriptPage>(),
        declare::<operation::ApiOperationDocumentation>(),
        declare::<operation::ApiParameter>(),
        declare::<operation::ApiResponseDocumentation>(),
        declare::<model::Location>(),
        declare::<model::SecurityScheme>(),
        declare::<field::SchemaAnalysis>(),
        declare::<field::SchemaNode>(),
        declare::<field::FlatSchemaField>(),
        declare::<field::SchemaVariant>(),
        declare::<field::UnresolvedDynamicField>(),
        declare::<field::BoundaryReason>(),
        declare::<inspect::ApiDocsInspectionData>(),
        declare::<routing::link::UrlHashHints>(),
        declare::<inspect::InspectionSelection>(),
        declare::<inspect::InspectionCandidates>(),
        declare::<inspect::VerifiedSelection<()>>(),
        declare::<inspect::SelectedApi>(),
        declare::<inspect::Named>(),
        declare::<reply::ShortSource>(),
        declare::<reply::TextPage>(),
        declare::<listing::SentByServer>(),
        declare::<model::OAuthFlow>(),
        declare::<overview::ApiOverview>(),
        declare::<overview::ApiGuide>(),
        declare::<overview::SharedParameter>(),
        declare::<overview::SharedModel>(),
        declare::<tools::compare::ApiComparison>(),
        declare::<compare::ApiChange>(),
        declare::<compare::ChangeCounts>(),
        declare::<compare::Level>(),
        declare::<tools::check::CheckedCalls>(),
        declare::<check::CheckedCall>(),
        declare::<check::CallFinding>(),
        declare::<check::Verdict>(),
        declare::<check::BaseAction>(),
        declare::<check::VerdictCounts>(),
        declare::<crate::client::GenerateReport>(),
        declare::<crate::client::GeneratedOperation>(),
        declare::<crate::client::LostFunction>(),
        declare::<model::Dialect>(),
        declare::<serde_json::Value>(),
    ];
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../index.d.ts");
    let current = std::fs::read_to_string(path).unwrap();
    let wanted = [current.split_once(MARKER).unwrap().0, MARKER, &generated.concat()].concat();
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(current == wanted, "index.d.ts is stale. Run: UPDATE_SNAPSHOTS=1 cargo test declarations");
}
