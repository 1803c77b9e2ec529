use super::files::Script;
use super::scan_script;
use crate::cases::assert_cases;
use crate::check::Provenance;

#[test]
fn scripts() {
    assert_cases!("scripts", |case| {
        let name = Some(case.text("file")).filter(|name| !name.is_empty()).unwrap_or("src/a.ts");
        let scan = match Script::new(name.into(), case.text("code")).and_then(|script| scan_script(&script)) {
            Ok(scan) => scan,
            Err(reason) => return format!("skipped: {reason}\n"),
        };
        let mut lines = Vec::new();
        for call in &scan.calls {
            let Provenance::Source { site, query, body } = &call.provenance else { unreachable!() };
            let keys = [("query", query), ("body", body)].map(|(part, keys)| match keys {
                Some(keys) => {
                    format!(" {part}({}{})", keys.names.join(", "), if keys.is_complete { "" } else { ", …" })
                }
                None => String::new(),
            });
            lines.push(format!("{site} {}{}\n", call.line, keys.concat()));
        }
        lines.extend(scan.unresolved.iter().map(|site| format!("{site} unresolved\n")));
        lines.extend(scan.wrapper().map(|wrapper| wrapper.options(None) + "\n"));
        lines.concat()
    });
}
