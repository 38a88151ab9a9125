// The settings page.
import { previewSettings } from "./form.js";

previewSettings();
