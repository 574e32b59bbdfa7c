// The filters and the place in the page's address, as `#ID?NAME=VALUE`, for links, Back and reload.

history.scrollRestoration = "manual";

// `filters` is null where the address has none and the page did not write it: a link to a document.
function readAddress() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const decoded = (text) =>
    new URLSearchParams(`id=${text.replace(/[+&]/g, encodeURIComponent)}`).get("id");
  const named = (id) => entries.find((entry) => entry.id.toWellFormed() === id);
  const typed = named(decoded(location.hash.slice(1))); // an id may hold a question mark
  const [id, saved] = [decoded(name), history.state];
  const entry = typed ?? named(id);
  const given = [...new URLSearchParams(typed ? "" : query)].filter(([key]) =>
    Object.hasOwn(DEFAULTS, key),
  );
  return {
    id,
    filters: saved || given.length ? { ...DEFAULTS, ...Object.fromEntries(given) } : null,
    place: id && entry ? { entry, mark: entry.marks[saved?.mark], offset: saved?.offset } : null,
  };
}

// `how` is "pushState" for a step that Back undoes, or "replaceState".
function writeAddress(how, filters, place) {
  const changed = Object.entries(filters).filter(([key, value]) => value !== DEFAULTS[key]);
  const id = encodeURIComponent(place?.entry.id.toWellFormed() ?? "");
  const address = new URL(location.href);
  address.hash = changed.length ? `${id}?${new URLSearchParams(changed)}` : id;
  history[how]({ mark: place?.mark?.index, offset: place?.offset }, "", address);
}
