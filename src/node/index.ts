export { CriticError, type CriticErrorCode } from '../core/errors.js';
export type {
  Action,
  ActionType,
  Attention,
  Backend,
  Changes,
  Critic,
  Evidence,
  Frame,
  LoadOptions,
  LoadProgress,
  Outcome,
  Region,
  Step,
  Verdict,
} from '../core/types.js';
export { loadCritic } from './load-critic.js';
export type { Picture } from './pictures.js';
