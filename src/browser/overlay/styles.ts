/** Inside a shadow root, `!important` on the host beats the page's own `!important`. */
export const STYLES = `
:host { all: initial !important; display: contents !important; }
:host::before, :host::after { content: none !important; }
.layer {
  position: fixed; inset: 0; width: auto; height: auto; margin: 0; padding: 0; border: 0;
  overflow: hidden; background: none; direction: ltr; pointer-events: none; user-select: none;
  --colour: #e11d48;
}
.layer[data-outcome='success'] { --colour: #047857; }
.layer > * { position: absolute; left: 0; top: 0; box-sizing: border-box; }
.heat { filter: blur(5px); }
.point {
  width: 26px; height: 26px; border: 3px solid var(--colour); border-radius: 50%;
  box-shadow: 0 0 0 2px #fff, inset 0 0 0 2px #fff, 0 2px 10px 2px #0005;
}
.verdict {
  padding: 5px 11px; border-radius: 14px; background: var(--colour); color: #fff; white-space: nowrap;
  font: 600 13px/18px system-ui, sans-serif; box-shadow: 0 0 0 2px #fff, 0 4px 14px 2px #0005;
}
@media print { .layer { display: none; } }
`;
