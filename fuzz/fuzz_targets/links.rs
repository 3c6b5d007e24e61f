//! Any link opens a page, and the link that the page then shows opens without complaint.
#![no_main]

use sesamoid_site::route::Route;

libfuzzer_sys::fuzz_target!(|link: &str| {
    let shown = Route::parse(link).0.to_string();
    let (again, problems) = Route::parse(&shown);
    assert_eq!(problems, Vec::<String>::new(), "{shown}");
    assert_eq!(again.to_string(), shown);
});
