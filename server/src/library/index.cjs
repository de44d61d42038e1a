// For `require`, on every Node and in test runners that cannot require an ES module.
exports.createAssistant = async (options) => (await import("./index.js")).createAssistant(options);
