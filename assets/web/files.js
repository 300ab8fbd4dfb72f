// Flutter reads a picked file whole, and sends it whole. One over the limit, such as a film picked by mistake, would
// hang the page or break its link. So it is swapped for an empty one, which companion/ui/widgets/files.py knows by name.
(() => {
  "use strict";
  const LIMIT = 32 * 2 ** 20;

  function swapIfTooLarge({ target }) {
    if (!(target.files?.[0]?.size > LIMIT)) return;
    const standIn = new DataTransfer();
    standIn.items.add(new File([], "too-large-to-read"));
    target.files = standIn.files;
  }

  // Flutter's file input has left the page by the time it changes, so the page itself hears nothing of it.
  HTMLInputElement.prototype.click = function () {
    this.addEventListener("change", swapIfTooLarge, true);
    HTMLElement.prototype.click.call(this);
  };
})();
