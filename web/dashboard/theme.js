// A blocking script, so that the chosen theme is in place before the first paint.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "system";
