import { followAddress, sheetOfAddress } from "./address.ts";
import { Store } from "./sheet/store.ts";
import { SourcePanel } from "./source/panel.ts";
import { connectCommands } from "./views/commands.ts";
import { GridView } from "./views/grid.ts";
import { connectIntake } from "./views/intake.ts";
import { connectRules } from "./views/rules.ts";
import { connectTyping } from "./views/typing.ts";
import { connectVerdict } from "./views/verdict.ts";

const store = new Store(sheetOfAddress());
const grid = new GridView();
const panel = new SourcePanel(store);

connectVerdict(store, grid);
connectTyping(store, grid);
connectRules(store, panel);
connectCommands(store);
connectIntake(store, panel);
followAddress(store);
