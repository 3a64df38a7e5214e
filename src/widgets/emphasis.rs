use leptos::prelude::*;

/// Text in which `*stars*` make bold, and `named` shows what stands in `{braces}`.
pub fn emphasized(text: &str, named: fn(&str) -> Option<AnyView>) -> AnyView {
    let (mut rest, mut parts) = (text, Vec::new());
    while let Some(start) = rest.find(['*', '{']) {
        let (before, from) = rest.split_at(start);
        let is_bold = from.starts_with('*');
        let inside = from[1..].split_once(if is_bold { '*' } else { '}' });
        let part = inside.and_then(|(inside, after)| {
            let is_word = !inside.is_empty() && inside.trim() == inside;
            let bold = || view! { <b>{inside.to_owned()}</b> }.into_any();
            Some((if is_bold { is_word.then(bold)? } else { named(inside)? }, after))
        });
        let (part, after) = part.unwrap_or_else(|| (from[..1].to_owned().into_any(), &from[1..]));
        parts.extend([before.to_owned().into_any(), part]);
        rest = after;
    }
    parts.push(rest.to_owned().into_any());
    parts.into_any()
}
