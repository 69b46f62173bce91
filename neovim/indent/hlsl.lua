require("shaderlens.indent").use()
