// The page that `solve --html` writes.

import { $ } from './window/dom.js';
import { Stepper } from './window/stepper.js';

new Stepper($('stepper')).show(JSON.parse($('data').textContent));
