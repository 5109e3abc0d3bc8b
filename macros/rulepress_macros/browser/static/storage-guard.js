// Material's own helpers throw where storage is blocked or full, which would stop its menus.
for (const name of ["__md_get", "__md_set"]) {
  const helper = Reflect.get(globalThis, name);
  Reflect.set(globalThis, name, (/** @type {unknown[]} */ ...given) => {
    try {
      return helper(...given);
    } catch {
      return null;
    }
  });
}
