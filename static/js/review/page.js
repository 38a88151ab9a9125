// A replay or a solution.
import { followSteps } from "./stepping.js";

followSteps();
