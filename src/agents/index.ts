export { bestOfN, type Predictor, type Ranked } from './best-of-n.js';
export { fromComputerUse, type ComputerUseCall } from './computer-use.js';
export { watchPageAgent } from './page-agent.js';
export { withRecovery, type Recovered, type RecoveryOptions } from './recovery.js';
