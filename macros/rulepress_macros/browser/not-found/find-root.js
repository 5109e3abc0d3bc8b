// Climbs from the mistaken address to the site's root, then shows the real 404 page from there.

const { html, mark, landmark } = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** @param {URL} folder */
function isRoot(folder) {
  // Read, because some hosts answer every address with a page and call that a success.
  return fetch(new URL(landmark, folder))
    .then(async (response) => response.ok && "start_url" in await response.json())
    .catch(() => false);
}

/**
 * @param {URL} folder
 * @returns {Promise<URL | null>}
 */
async function rootAbove(folder) {
  if (await isRoot(folder)) return folder;
  return folder.pathname === "/" ? null : await rootAbove(new URL("..", folder));
}

document.body.hidden = true;
const root = await rootAbove(new URL(".", location.href));
if (root) {
  document.open();
  document.write(html.replaceAll(mark, () => root.href));
  document.close();
} else {
  document.body.hidden = false;
}
