// The parts of Monaco that the app loads, so that the ratio shows only what the app adds.
import { editor } from '../../renderer/editor/monaco';

editor.create(document.body, { value: '__kernel void empty() {}\n' }).render();
performance.mark('editor-ready');
