// Times any page alike: from the visitor's last input to the frame that shows the last change
// to a chart.
window.probe = { input: 0, painted: 0, frames: 0 };
for (const type of ["keydown", "pointerup"]) {
  addEventListener(type, (event) => (probe.input = event.timeStamp), true);
}

let waiting = false;
function changed() {
  if (waiting) return;
  waiting = true;
  const afterPaint = new MessageChannel();
  afterPaint.port1.onmessage = () => {
    probe.painted = performance.now();
    probe.frames += 1;
  };
  requestAnimationFrame(() => {
    waiting = false;
    afterPaint.port2.postMessage(0);
  });
}

new MutationObserver((records) => {
  const moved = ({ attributeName }) => [null, "d", "transform", "href"].includes(attributeName);
  const charted = ({ target }) => target.closest?.(".scatterlayer, .barlayer, .heatmaplayer, .imagelayer");
  if (records.some((record) => moved(record) && charted(record))) changed();
}).observe(document, { subtree: true, childList: true, attributes: true });

// A 3-D chart changes no element, so its drawing calls stand in.
for (const context of [WebGLRenderingContext, WebGL2RenderingContext]) {
  const upload = context.prototype.bufferSubData;
  context.prototype.bufferSubData = function (...values) {
    changed();
    return upload.apply(this, values);
  };
}
