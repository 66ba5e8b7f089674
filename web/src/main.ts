import { deskOfAddress, followAddress } from "./address.ts";
import { Store } from "./desk/store.ts";
import { connectPanel } from "./source/panel.ts";
import { connectReader } from "./source/reader.ts";
import { connectCommands } from "./views/commands.ts";
import { GridView } from "./views/grid.ts";
import { connectIntake } from "./views/intake.ts";
import { connectPicture } from "./views/picture.ts";
import { connectRules } from "./views/rules.ts";
import { connectText } from "./views/text.ts";
import { connectTyping } from "./views/typing.ts";
import { connectVerdict } from "./views/verdict.ts";

const store = new Store(deskOfAddress());
const grid = new GridView();

connectVerdict(store, grid);
connectTyping(store, grid);
connectRules(store);
connectCommands(store);
connectIntake(store);
connectText(store);
connectPicture(store, grid);
connectPanel(store);
connectReader(store);
followAddress(store);
